-- Shows the server how Neovim reads the files that an edit is about to change.

local M = {}

local endings = { unix = '\n', dos = '\r\n', mac = '\r' }

--- Loads a file as applying the edit would, if the server asks for that.
---@param document { uri: string, load: boolean }
---@return string|vim.NIL
function M.text_before_edit(document)
  local bufnr = vim.uri_to_bufnr(document.uri)
  if not document.load and not vim.api.nvim_buf_is_loaded(bufnr) then
    return vim.NIL
  end
  vim.fn.bufload(bufnr)
  local options = vim.bo[bufnr]
  if not options.endofline then
    options.fixendofline = false -- Saving the edit would add a newline to the last line.
  end
  local ending = endings[options.fileformat]
  return table.concat(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false), ending) .. (options.endofline and ending or '')
end

return M
