vim.filetype.add({ extension = { mlir = "mlir", pdll = "pdll", td = "tablegen" } })
vim.lsp.config("mlirs", {
  cmd = { "mlirs", "lsp" },
  filetypes = { "mlir", "tablegen", "pdll" },
  root_markers = { "mlirs.toml", ".git" },
})
vim.lsp.enable("mlirs")
