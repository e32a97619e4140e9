package site

// generate adds the files that Go code writes.
func (b *builder) generate() error {
	return nil
}
