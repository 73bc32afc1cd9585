<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/crosswalk/Crosswalk/editors/replace">
    <file alias="cw-external-page.ui">tables/cw-external-page.ui</file>
    <file>cw-field-list.ui</file>
    <file alias="cw-import-dialog.ui">rules/cw-import-dialog.ui</file>
    <file alias="cw-manual-page.ui">rules/cw-manual-page.ui</file>
    <file alias="cw-parameters.ui">settings/cw-parameters.ui</file>
    <file>cw-replace-editor.ui</file>
    <file alias="cw-rule-panel.ui">rules/cw-rule-panel.ui</file>
    <file alias="cw-table-area.ui">tables/cw-table-area.ui</file>
    <file alias="cw-table-editor.ui">tables/cw-table-editor.ui</file>
    <file alias="cw-value-picker.ui">rules/cw-value-picker.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/app/crosswalk/Crosswalk/icons/scalable/actions">
    <file alias="cw-export-symbolic.svg">icons/cw-export-symbolic.svg</file>
    <file alias="cw-import-symbolic.svg">icons/cw-import-symbolic.svg</file>
    <file alias="cw-type-symbolic.svg">icons/cw-type-symbolic.svg</file>
  </gresource>
</gresources>
