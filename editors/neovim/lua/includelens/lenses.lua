-- Keeps Neovim's own code lenses fresh, for users who have turned them on.

local M = {}

-- Neovim 0.11 and 0.12 have different code lens APIs. This file uses both, so the module is left untyped.
---@type table
local codelens = vim.lsp.codelens

---@param bufnr integer
---@return boolean
function M.are_shown(bufnr)
  if codelens.is_enabled then
    return codelens.is_enabled({ bufnr = bufnr })
  end
  return #codelens.get(bufnr) > 0
end

--- Neovim 0.11 does not support workspace/codeLens/refresh, and 0.12 ignores it once a buffer has been edited.
---@param bufnr integer
function M.refresh(bufnr)
  if not M.are_shown(bufnr) then
    return
  end
  if codelens.enable then
    codelens.enable(false, { bufnr = bufnr })
    codelens.enable(true, { bufnr = bufnr })
  else
    codelens.refresh({ bufnr = bufnr })
  end
end

return M
