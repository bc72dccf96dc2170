-- Compares and joins paths, which on Windows have a drive, either kind of slash and any case.

local M = {}

---@return boolean
local function on_windows()
  return vim.fn.has('win32') == 1
end

---@param path string
---@return boolean
function M.is_absolute(path)
  return vim.startswith(path, '/') or on_windows() and (path:match('^%a:[/\\]') or path:match('^\\\\')) ~= nil
end

---@param path string
---@return string
function M.with_slashes(path)
  return on_windows() and path:gsub('\\', '/') or path
end

--- Returns a text that is equal for every spelling of one path.
---@param path string
---@return string
function M.key(path)
  return on_windows() and vim.fn.tolower(M.with_slashes(path)) or path
end

---@param folder string?
---@param file string
---@return boolean
function M.contains(folder, file)
  return folder ~= nil and vim.startswith(M.key(file), M.key(folder) .. '/')
end

---@param name string
---@return string
function M.program(name)
  return on_windows() and name .. '.exe' or name
end

return M
