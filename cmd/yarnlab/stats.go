package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab/internal/view/statistics"
)

type statsFlags struct {
	answerFlags
	goals          goalFlags
	csv, apps, use bool
}

func statsCommand() *cobra.Command {
	var flags statsFlags
	cmd := &cobra.Command{
		Use:   "stats FILE...",
		Short: "Run a workload to its end, and print each queue's waits, run times, kills and use",
		Long: "Run a scenario to its end, and print the statistics of the cluster and of each queue: waits and run times by\n" +
			"percentile, kills, lost work, mean use, time below the guarantee, and waiting time by reason.\n" +
			"FILE is whatever run takes, or a folder of Hadoop's files.\n" +
			"If the apps come from a cluster's history, what really happened is printed beside the replay.",
		Example: `  yarnlab stats capacity-scheduler.xml yarn-site.xml --workload resourcemanager.log
  yarnlab stats scenarios/working-day.yaml --apps --csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: flags.stats,
	}
	flags.register(cmd)
	flags.goals.register(cmd)
	cmd.Flags().BoolVar(&flags.csv, "csv", false, "print one table as CSV: the queues, or what --apps or --use asks for")
	cmd.Flags().BoolVar(&flags.apps, "apps", false, "give each app's figures")
	cmd.Flags().BoolVar(&flags.use, "use", false, "give each queue's use over time; needs --csv or --json")
	return cmd
}

func (f *statsFlags) stats(cmd *cobra.Command, names []string) error {
	switch {
	case f.csv && f.json:
		return errors.New("choose --csv or --json")
	case f.csv && f.apps && f.use:
		return errors.New("a CSV file holds one table: choose --apps or --use")
	case f.use && !f.csv && !f.json:
		return errors.New("--use needs --csv or --json")
	}
	files, err := readConfiguration(cmd, names...)
	if err != nil {
		return err
	}
	p, r, err := f.goals.watch(cmd, &f.overrides, files, chosenTest(cmd))
	if err != nil {
		return err
	}
	p.printFailures(r)
	s := r.Statistics
	switch {
	case f.csv:
		return statistics.WriteCSV(cmd.OutOrStdout(), s, f.part())
	case f.json:
		return f.print(cmd, statistics.NewDocument(r, f.apps, f.use), "")
	case f.apps:
		return f.print(cmd, nil, statistics.Text(s)+"\n"+statistics.AppsText(s))
	}
	return f.print(cmd, nil, statistics.Text(s))
}

func (f *statsFlags) part() statistics.Part {
	switch {
	case f.apps:
		return statistics.Apps
	case f.use:
		return statistics.Use
	}
	return statistics.Queues
}
