package panel

// Site reads a file of the site by its path.
type Site func(path string) (string, error)

// CachedSite reads each file once. A failure is not kept, for the network may come back.
func CachedSite(read Site) Site {
	files := map[string]string{}
	return func(path string) (string, error) {
		if text, ok := files[path]; ok {
			return text, nil
		}
		text, err := read(path)
		if err == nil {
			files[path] = text
		}
		return text, err
	}
}
