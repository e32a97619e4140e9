// Mkanimation writes the README's animation: the cluster view of story.yaml, step by step, as one SVG.
//
//	go run ./internal/site/mkanimation > docs/cluster.svg
package main

import (
	"bytes"
	"context"
	_ "embed"
	"io"
	"log"
	"os"

	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/internal/analysis/explain"
	"github.com/yarnlab/yarnlab/internal/view"
)

//go:embed story.yaml
var story string

func main() {
	if err := write(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context, w io.Writer) error {
	scenario, err := engine.Parse(story)
	if err != nil {
		return err
	}
	r, err := engine.Run(ctx, scenario, engine.Options{})
	if err != nil {
		return err
	}
	frames := make([]*element, len(r.Steps))
	for i := range frames {
		var picture bytes.Buffer
		if err := view.ClusterSVG(&picture, r, view.Options{Step: i}, explain.Headline(r, i)); err != nil {
			return err
		}
		frames[i], err = parse(&picture)
		if err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, animate(frames).String()+"\n")
	return err
}
