app_sources += files(
  'cw-canvas-actions.c',
  'cw-canvas-drag.c',
  'cw-canvas-draw.c',
  'cw-canvas-input.c',
  'cw-canvas-menus.c',
  'cw-canvas-page.c',
  'cw-canvas-view.c',
  'cw-canvas.c',
  'cw-node-card.c',
  'cw-node-states.c',
  'cw-node-summary.c',
  'cw-socket.c',
)
app_resources += gnome.compile_resources('canvas-resources', 'canvas.gresource.xml',
  c_name: 'cw_canvas',
)
