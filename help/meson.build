help_pages = [
  'canvas.page',
  'databases.page',
  'external-tables.page',
  'files.page',
  'first-recoding.page',
  'from-cloud-cruiser.page',
  'from-informatica.page',
  'from-loginom.page',
  'index.page',
  'manual-rules.page',
  'numbers.page',
  'patterns.page',
  'ranges.page',
  'scripts.page',
  'words.page',
  'workbooks.page',
]

gnome.yelp(meson.project_name(), sources: help_pages)
