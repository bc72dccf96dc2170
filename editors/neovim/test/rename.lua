-- A file manager renames a header whose includers are not open, and the user saves them.
local t = ...

local said = ''
vim.lsp.handlers['window/showMessage'] = function(_, params)
  said = params.message
end

vim.lsp.enable('includelens')
local client = t.open('src/main.cpp')
local function uri(name)
  return vim.uri_from_fname(vim.fs.abspath(name))
end
local files = { { oldUri = uri('pin.h'), newUri = uri('peg.h') } }
local answer = client:request_sync('workspace/willRenameFiles', { files = files }, 12000)
vim.lsp.util.apply_workspace_edit(answer.result, client.offset_encoding)
vim.cmd('silent wall')
t.wait('the warning', function()
  return said:match('return%.cpp has a lone carriage return.*git apply')
end)
