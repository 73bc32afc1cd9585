<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/crosswalk/Crosswalk/values">
    <file>cw-choice-panel.ui</file>
    <file>cw-value-review.ui</file>
    <file>cw-values-footer.ui</file>
    <file>cw-values-page.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/app/crosswalk/Crosswalk/icons/scalable/actions">
    <file alias="cw-not-same-symbolic.svg">icons/cw-not-same-symbolic.svg</file>
    <file alias="cw-suggested-symbolic.svg">icons/cw-suggested-symbolic.svg</file>
    <file alias="cw-unmatched-symbolic.svg">icons/cw-unmatched-symbolic.svg</file>
  </gresource>
</gresources>
