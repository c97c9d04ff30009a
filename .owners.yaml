# The simulators keep deliberately broken kernels among their fixtures.
exclude: ["**/testdata"]
