app_sources += files(
  'cw-import-dialog.c',
  'cw-manual-page.c',
  'cw-rule-cell.c',
  'cw-rule-clipboard.c',
  'cw-rule-edits.c',
  'cw-rule-job.c',
  'cw-rule-marks.c',
  'cw-rule-panel.c',
  'cw-rule-sheet-input.c',
  'cw-rule-sheet.c',
  'cw-rule-tools.c',
  'cw-value-picker.c',
)
