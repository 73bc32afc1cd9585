"""A small window from which the file named on the command line can be dragged."""

import sys

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = GLib.Bytes.new(f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode())
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)
window = Gtk.Window(title="Drag source", default_width=60, default_height=60, decorated=False)
window.add_controller(Gtk.DragSource(content=content))
window.present()
GLib.MainLoop().run()
