<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/crosswalk/Crosswalk/window">
    <file>cw-run-bar.ui</file>
    <file>cw-welcome.ui</file>
    <file>cw-window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/app/crosswalk/Crosswalk/icons/scalable/actions">
    <file alias="cw-done-symbolic.svg">icons/cw-done-symbolic.svg</file>
    <file alias="cw-read-symbolic.svg">icons/cw-read-symbolic.svg</file>
    <file alias="cw-ready-symbolic.svg">icons/cw-ready-symbolic.svg</file>
    <file alias="cw-replace-symbolic.svg">icons/cw-replace-symbolic.svg</file>
    <file alias="cw-save-symbolic.svg">icons/cw-save-symbolic.svg</file>
    <file alias="cw-unfinished-symbolic.svg">icons/cw-unfinished-symbolic.svg</file>
    <file alias="cw-write-symbolic.svg">icons/cw-write-symbolic.svg</file>
  </gresource>
</gresources>
