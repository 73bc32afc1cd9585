app_sources += files(
  'cw-document.c',
  'cw-draft.c',
  'cw-file-watch.c',
  'cw-locate.c',
  'cw-memo.c',
  'cw-names.c',
  'cw-open.c',
  'cw-recent.c',
  'cw-run-controller.c',
  'cw-wording.c',
  'cw-write-queue.c',
)
