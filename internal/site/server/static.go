package server

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
)

// contentTypes does not ask the system, whose table differs by machine and on Windows can call a script plain text.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".webmanifest": "application/manifest+json",
	".frames":      "application/octet-stream",
	".wasm":        "application/wasm",
	".yaml":        "text/yaml; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".svg":         "image/svg+xml",
	".png":         "image/png",
}

// pagePolicy lets a page load only the site's own files. Any page may frame it: that is how embeds work.
const pagePolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; " +
	"img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'"

// acceptsBrotli matches "br" in Accept-Encoding, unless its weight is zero.
var acceptsBrotli = regexp.MustCompile(`(?i)(^|,)\s*br\s*($|,|;\s*q=(1|0\.0*[1-9]))`)

// static serves a site's files, and a file's Brotli copy where there is one.
type static struct {
	site fs.FS
	// tags holds the ETag of each version of a file that has been served.
	tags sync.Map
}

func (s *static) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	info, err := fs.Stat(s.site, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	if info.IsDir() {
		// Relative, so that it holds behind a proxy that adds a path.
		header.Set("Location", "./"+path.Base(r.URL.EscapedPath())+"/")
		w.WriteHeader(http.StatusMovedPermanently)
		return
	}
	if contentType, ok := contentTypes[path.Ext(name)]; ok {
		header.Set("Content-Type", contentType)
	}
	header.Set("Content-Security-Policy", pagePolicy)
	// Names carry no version, so a cache must ask each time; the ETag makes that cheap.
	header.Set("Cache-Control", "no-cache")
	wantsBrotli := acceptsBrotli.MatchString(r.Header.Get("Accept-Encoding"))
	if packed, err := fs.Stat(s.site, name+".br"); err == nil && wantsBrotli {
		name += ".br"
		info = packed
		header.Set("Content-Encoding", "br")
	}
	tag, err := s.tag(name, info)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header.Set("ETag", tag)
	file, err := s.site.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	http.ServeContent(w, r, name, time.Time{}, file.(io.ReadSeeker))
}

func (s *static) tag(name string, info fs.FileInfo) (string, error) {
	key := fmt.Sprint(name, info.ModTime())
	if tag, ok := s.tags.Load(key); ok {
		return tag.(string), nil
	}
	data, err := fs.ReadFile(s.site, name)
	if err != nil {
		return "", err
	}
	tag := etag(data)
	s.tags.Store(key, tag)
	return tag, nil
}

// etag is weak because the same tag stands for the gzipped reply.
func etag(data []byte) string { return fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(data)) }
