"""Stands in for PyInstaller's hook, which takes every plugin, and with them QML, Quick, PDF and the network."""

from contents import QT_PLUGINS, plugin_name
from product import SYSTEM
from PyInstaller.utils.hooks.qt import add_qt6_dependencies  # type: ignore[import-untyped]

hiddenimports, plugins, _translations = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in plugins if plugin_name(source) in QT_PLUGINS[SYSTEM]]
