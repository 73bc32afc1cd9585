<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/crosswalk/Crosswalk/preview">
    <file>cw-cell-editor.ui</file>
    <file>cw-preview-bar.ui</file>
    <file>cw-preview-pane.ui</file>
    <file>cw-why-bar.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
