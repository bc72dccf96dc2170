-- The action appears once the server has indexed the project's names.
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
t.wait('the action', function()
  local line = { line = 1, character = 0 }
  local answer = t.client('includelens'):request_sync('textDocument/codeAction', {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = { start = line, ['end'] = line },
    context = { diagnostics = {} },
  })
  return vim.inspect(answer.result):find('Split this header')
end)
t.action(2, 'Split this header (compile first')
t.wait('the outcome', function()
  return said:match('Move `Solid` from src/shape%.h to src/shape_solid%.h.*Verified')
end)
vim.cmd('silent wall')
