//go:build !js

package server

import "github.com/yarnlab/yarnlab/internal/charset"

var decode = charset.Decode
