// SPDX-License-Identifier: MIT
// Only depth is written.
#version 130

void main()
{
}
