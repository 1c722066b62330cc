<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-basetown">
    <comment>Basetown campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="basetown"/>
    <glob pattern="*.basetown"/>
  </mime-type>
</mime-info>
