app_sources += files(
  'cw-app-folders.c',
  'cw-document.c',
  'cw-draft.c',
  'cw-file-names.c',
  'cw-file-stamp.c',
  'cw-file-watch.c',
  'cw-memo.c',
  'cw-portal.c',
  'cw-preflight.c',
  'cw-project-files.c',
  'cw-recent.c',
  'cw-run-controller.c',
  'cw-run-memory.c',
  'cw-wording.c',
  'cw-write-queue.c',
)
subdir('opening')
