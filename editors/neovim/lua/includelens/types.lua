---@meta
-- The fields of the server's replies that the plugin reads. docs/reference defines them.

---@alias includelens.Origin 'scan'|'map'|'text'
---@alias includelens.Size {files: integer, codeBytes: integer, seconds: number?}
---@alias includelens.Saving {units: integer, codeBytes: integer, seconds: number?}

---@class includelens.Step
---@field path string
---@field line integer?
---@field forced boolean?

---@class includelens.Status
---@field state 'indexing'|'updating'|'ready'
---@field evidence includelens.Origin|'none'
---@field root string?
---@field database string?
---@field units integer
---@field maps integer?
---@field problems integer
---@field notice string?

---@class includelens.DocumentInclude
---@field line integer
---@field name string
---@field path string?
---@field label string?
---@field shortLabel string?
---@field trivial boolean
---@field actionable boolean?

---@class includelens.Document
---@field stale boolean
---@field label string?
---@field units integer?
---@field unit {id: string, file: string}?
---@field includes includelens.DocumentInclude[]

---@class includelens.Relative: includelens.Step
---@field direct boolean|vim.NIL|nil
---@field origin includelens.Origin
---@field via string?

---@class includelens.Reach
---@field file string
---@field unitFile string?
---@field complete boolean
---@field files includelens.Relative[]

---@class includelens.Why
---@field from string
---@field to string
---@field reaches boolean|vim.NIL|nil
---@field origin includelens.Origin
---@field unitFile string?
---@field chains includelens.Step[][]

---@class includelens.IncludeCost
---@field line integer
---@field name string
---@field path string
---@field active boolean
---@field condition string?
---@field unresolved boolean?
---@field pulls includelens.Size
---@field savesHere includelens.Saving
---@field saves includelens.Saving
---@field dearest {path: string, codeBytes: integer, seconds: number?}[]
---@field otherRoute includelens.Step[]?

---@class includelens.Cost
---@field file string
---@field unitFile string?
---@field units integer
---@field includes includelens.IncludeCost[]

---@class includelens.Top
---@field build includelens.Size
---@field units integer
---@field includes {file: string, line: integer, path: string, saves: includelens.Saving}[]

---@class includelens.RankedStep
---@field kind 'unity'|'precompile'|'advice'|'split'
---@field summary string
---@field saves includelens.Saving
---@field header string?

---@class includelens.SpeedUp
---@field steps includelens.RankedStep[]
---@field saves includelens.Saving
---@field build includelens.Size
---@field notes string[]
---@field inForce boolean?

---@alias includelens.LineEdit {file: string, line: integer, remove: integer, insert: string}

-- The answer of `speedUp`, `advise` or `split`, when it is asked for edits.
---@class includelens.Proposal
---@field edits includelens.LineEdit[]?
---@field saves includelens.Saving
---@field notes string[]?
---@field advice {summary: string, reason: string?}[]?
---@field unbuiltAtRisk string[]?
---@field summary string?
---@field reason string?
---@field listed boolean?

---@class includelens.Measurement
---@field units integer
---@field coverage number
---@field scaledByBytes {reason: string}[]

---@class includelens.Inventory
---@field database string?
---@field notice string?
---@field units integer
---@field maps integer
---@field files integer
---@field problems {path: string, line: integer?, message: string}[]

---@class includelens.Units
---@field unit string?
---@field units {id: string, file: string, configuration: string?, exact: boolean}[]
