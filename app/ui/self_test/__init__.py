"""`basetown --self-test`: a short session played through the real widgets."""
