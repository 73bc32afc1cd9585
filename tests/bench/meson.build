# Run by window.py.
executable('window', 'window.c', dependencies: widget_test_dep)

# Run by fit_clues.py.
executable('list-clues', 'list-clues.c', dependencies: engine_dep)
