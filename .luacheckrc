std = "luajit"
max_line_length = 120
-- Writable, because options and variables are set through its fields.
globals = { "vim" }
include_files = { "editors/neovim/**/*.lua" }
