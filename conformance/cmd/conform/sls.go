package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
	"github.com/yarnlab/yarnlab/conformance/internal/stopwatch"
	"github.com/yarnlab/yarnlab/engine"
	"github.com/yarnlab/yarnlab/engine/report"
	"github.com/yarnlab/yarnlab/internal/generate"
)

const (
	slsNodes, slsJobs = 20, 30
	slsPatience       = 6 * time.Minute
)

var (
	slsConfiguration = filepath.Join(judge.Dir, "sls")
	slsTarget        = filepath.Join(judge.Dir, "target", "sls")
)

// raceSLS plays one trace in Hadoop's Scheduler Load Simulator and in the engine, and compares each job's times.
// The trace is Rumen's, since the simulator refuses each job that has tasks in a trace of its own format.
func raceSLS(ctx context.Context) error {
	fmt.Printf("\nScheduler Load Simulator, %d jobs on %d nodes\n", slsJobs, slsNodes)
	var trace string
	jobOfUser := map[string]string{}
	for i := range slsJobs {
		user := fmt.Sprint("user", i)
		jobOfUser[user] = rumenJob(i, user)
		trace += jobOfUser[user]
	}
	log, err := runSLS(ctx, trace)
	if err != nil {
		return err
	}
	// The engine reads a ResourceManager's log for what became of each app.
	logged, err := replayBesideSLS(ctx, log)
	if err != nil {
		return err
	}
	// The jobs all come at once, so the engine gets them in the order that the simulator happened on.
	trace = ""
	for _, app := range logged {
		trace += jobOfUser[app.User]
	}
	began := time.Now()
	ours, err := replayBesideSLS(ctx, trace)
	if err != nil {
		return err
	}
	fmt.Printf("  native    %v on the clock, with reading the files\n", stopwatch.Rounded(time.Since(began)))
	return printAgreement(ours, logged)
}

// rumenJob is a line of the trace. All have one time of submission, since the simulator starts each such job at 0 s.
func rumenJob(index int, user string) string {
	const submitMs = 1_700_000_000_000
	s := generate.Seeded(1, index)
	durationMs := 1000 * s.Between(10, 40)
	maps := make([]string, s.Between(10, 40))
	for i := range maps {
		maps[i] = fmt.Sprintf(`{"attempts": [{"result": "SUCCESS", "hostName": "/default-rack/node%d", "startTime": %d, "finishTime": %d}]}`,
			(index+i)%slsNodes, submitMs, submitMs+durationMs)
	}
	return fmt.Sprintf(`{"jobID": "job_1700000000000_%04d", "user": %q, "queue": %q, "submitTime": %d, "finishTime": %d, `+
		`"mapTasks": [%s], "reduceTasks": []}`+"\n",
		index+1, user, generate.Pick(s, "etl", "adhoc"), submitMs, submitMs+durationMs, strings.Join(maps, ", "))
}

// runSLS returns the simulator's log.
func runSLS(ctx context.Context, trace string) (string, error) {
	if _, err := output(exec.CommandContext(ctx, "mvn", "-q", "-B", "-f", slsConfiguration, "-Dhadoop.version="+engine.Hadoop, "compile")); err != nil {
		return "", err
	}
	jars, err := os.ReadFile(filepath.Join(slsTarget, "classpath"))
	if err != nil {
		return "", err
	}
	// The simulator looks its nodes' names up. A hosts file keeps that from any name server.
	self, _ := os.Hostname()
	hosts := "127.0.0.1 localhost " + self + "\n"
	for i := range slsNodes {
		hosts += fmt.Sprintf("127.0.0.1 node%d\n", i)
	}
	traceFile := filepath.Join(slsTarget, "trace.json")
	hostsFile := filepath.Join(slsTarget, "hosts")
	if err := errors.Join(os.WriteFile(traceFile, []byte(trace), 0o600), os.WriteFile(hostsFile, []byte(hosts), 0o600)); err != nil {
		return "", err
	}

	ctx, cancel := context.WithTimeout(ctx, slsPatience)
	defer cancel()
	simulator := exec.CommandContext(ctx, "java", "-cp", slsConfiguration+string(filepath.ListSeparator)+string(jars),
		"--add-opens=java.base/java.lang=ALL-UNNAMED", "-Djdk.net.hosts.file="+hostsFile,
		"org.apache.hadoop.yarn.sls.SLSRunner", "-tracetype", "RUMEN", "-tracelocation", traceFile, "-output", slsTarget)
	simulator.Stderr = os.Stderr
	// Without its metrics, the simulator does not exit by itself.
	log := &slsLog{whenAllHaveEnded: cancel}
	simulator.Stdout = log
	began := time.Now()
	err = simulator.Run()
	logFile := filepath.Join(slsTarget, "resourcemanager.log")
	if err := os.WriteFile(logFile, []byte(log.text.String()), 0o600); err != nil {
		return "", err
	}
	if !log.allHaveEnded() {
		return "", errors.Join(fmt.Errorf("the simulator has not ended every job; see %s", logFile), err)
	}
	fmt.Printf("  Hadoop    %v on the clock, and %v of processor time\n", stopwatch.Rounded(time.Since(began)),
		stopwatch.Rounded(simulator.ProcessState.UserTime()+simulator.ProcessState.SystemTime()))
	return log.text.String(), nil
}

// slsLog keeps the simulator's log as it is written.
type slsLog struct {
	text             strings.Builder
	whenAllHaveEnded func()
}

func (l *slsLog) Write(data []byte) (int, error) {
	l.text.Write(data)
	if l.allHaveEnded() {
		l.whenAllHaveEnded()
	}
	return len(data), nil
}

func (l *slsLog) allHaveEnded() bool {
	return strings.Count(l.text.String(), "ApplicationSummary: ") == slsJobs
}

// replayBesideSLS plays a workload on the simulator's files.
func replayBesideSLS(ctx context.Context, workload string) ([]*report.AppSummary, error) {
	files := []engine.File{{Name: "workload", Text: workload}}
	for _, name := range []string{"capacity-scheduler.xml", "yarn-site.xml"} {
		text, err := os.ReadFile(filepath.Join(slsConfiguration, name))
		if err != nil {
			return nil, err
		}
		files = append(files, engine.File{Name: name, Text: string(text)})
	}
	scenario, err := engine.ParseFiles(files, "")
	if err != nil {
		return nil, err
	}
	r, err := engine.Watch(ctx, scenario, engine.Options{})
	if err != nil {
		return nil, err
	}
	return r.Statistics.Apps, nil
}

// printAgreement compares the time from each job's submission to its end.
func printAgreement(ours, logged []*report.AppSummary) error {
	if len(logged) != slsJobs {
		return fmt.Errorf("the simulator's log has %d of the %d jobs", len(logged), slsJobs)
	}
	var gaps []time.Duration
	var ourMs, theirMs int64
	var ourKills, theirKills int
	for i, app := range ours {
		theirs := logged[i].Recorded
		ourKills += app.Killed
		theirKills += theirs.Killed
		ourMs += app.WaitMs + app.RunMs
		theirMs += theirs.WaitMs + theirs.RunMs
		gap := time.Duration(app.WaitMs+app.RunMs-theirs.WaitMs-theirs.RunMs) * time.Millisecond
		gaps = append(gaps, gap.Abs())
	}
	slices.Sort(gaps)
	mean := func(ms int64) time.Duration {
		return stopwatch.Rounded(time.Duration(ms) * time.Millisecond / time.Duration(len(gaps)))
	}
	fmt.Printf("  %d jobs take %v on average, and %v in Hadoop; they differ by %v in the median and %v at most\n",
		len(gaps), mean(ourMs), mean(theirMs), gaps[len(gaps)/2], gaps[len(gaps)-1])
	fmt.Printf("  %d containers are killed, and %d in Hadoop\n", ourKills, theirKills)
	return nil
}
