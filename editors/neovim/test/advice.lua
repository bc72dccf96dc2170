-- An include moves from an open header to a source that is not open, and the user saves both.
local t = ...

local said = ''
vim.lsp.handlers['window/showMessage'] = function(_, params)
  said = params.message
end
-- Neovim prints the label of each edit, which would count as an error.
_G.print = function() end

vim.lsp.enable('includelens')
t.open('src/shape.h')
t.settle()
t.action(2, '(unverified)')
t.wait('the outcome', function()
  return said ~= ''
end)
assert(said:match('Unverified'), said)
vim.cmd('silent wall')
