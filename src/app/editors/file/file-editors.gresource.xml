<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/crosswalk/Crosswalk/editors/file">
    <file>cw-column-types.ui</file>
    <file>cw-file-editor.ui</file>
    <file>cw-file-view.ui</file>
    <file>cw-read-editor.ui</file>
    <file>cw-widths-pane.ui</file>
    <file>cw-write-editor.ui</file>
    <file>server-form.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
