"""The GM's own services, activities, events, holdings and tables, and the language of their steps."""
