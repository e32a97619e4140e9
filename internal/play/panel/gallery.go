package panel

func init() {
	// An issue's two scenarios on one scale: the after, over the before as its baseline.
	Handle("gallery.both", func(f *Frame, e Event) error {
		open := handlerOf("example")
		if err := open(f, Event{Value: e.Arg}); err != nil {
			return err
		}
		before := f.Text
		if err := open(f, Event{Value: e.Value}); err != nil {
			return err
		}
		f.Baseline, f.Vars["tab"] = before, "compare"
		return nil
	})
}
