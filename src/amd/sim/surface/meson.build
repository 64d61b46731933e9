# SPDX-License-Identifier: MIT

files_sim += files(
)
