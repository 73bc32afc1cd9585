app_sources += files(
  'cw-app-folders.c',
  'cw-document.c',
  'cw-draft.c',
  'cw-file-names.c',
  'cw-file-watch.c',
  'cw-fix-buttons.c',
  'cw-memo.c',
  'cw-node-files.c',
  'cw-portal.c',
  'cw-problem-bar.c',
  'cw-recent.c',
  'cw-wording.c',
  'cw-write-queue.c',
)
subdir('opening')
subdir('running')
