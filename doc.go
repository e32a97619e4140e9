// Package yarnlab carries the playground's files into the yarnlab command. It
// sits at the root because go:embed reaches only downwards. The simulator is in
// package engine.
package yarnlab
