-- The plugin's own options, from vim.g.includelens. The server's are in the LSP configuration.

local M = {}

--- The allowed values of each option. The first is the default.
---@type table<string, string[]>
local choices = {
  figures = { 'short', 'long', 'off' },
  open = { 'tree', 'quickfix' },
}

---@return table
local function given()
  return type(vim.g.includelens) == 'table' and vim.g.includelens or {}
end

---@param name 'figures'|'open'
---@return string
function M.get(name)
  local value = given()[name]
  return vim.list_contains(choices[name], value) and value or choices[name][1]
end

--- Returns a message for each option that is invalid and therefore ignored.
---@return string[]
function M.problems()
  if vim.g.includelens ~= nil and type(vim.g.includelens) ~= 'table' then
    return { 'vim.g.includelens must be a table' }
  end
  local problems = {}
  for name, value in vim.spairs(given()) do
    local option = 'vim.g.includelens.' .. name
    if not choices[name] then
      table.insert(problems, option .. " is not an option; the options are 'figures' and 'open'")
    elseif not vim.list_contains(choices[name], value) then
      table.insert(problems, option .. ' must be one of ' .. table.concat(choices[name], ', '))
    end
  end
  return problems
end

return M
