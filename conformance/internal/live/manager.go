package live

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/yarnlab/yarnlab/conformance/internal/judge"
)

const (
	loopback     = "127.0.0.1"
	webKey       = "yarn.resourcemanager.webapp.address"
	startTimeout = 5 * time.Minute
	logTime      = "2006-01-02 15:04:05,000"
	logSettings  = `log4j.rootLogger=INFO,out
log4j.appender.out=org.apache.log4j.ConsoleAppender
log4j.appender.out.layout=org.apache.log4j.PatternLayout
log4j.appender.out.layout.ConversionPattern=%d{ISO8601} %p %c: %m%n
`
)

var (
	addressKeys = []string{
		"yarn.resourcemanager.address", "yarn.resourcemanager.scheduler.address", "yarn.resourcemanager.resource-tracker.address",
		"yarn.resourcemanager.admin.address", webKey,
	}
	monitorStart = regexp.MustCompile(`(?m)^(\S+ \S+) INFO \S+ Starting SchedulingMonitor=`)
	failure      = regexp.MustCompile(`(?m)^(?:Caused by: )?(\S+(?:Exception|Error): .*)$`)

	errPortTaken = errors.New("another program took a port of the ResourceManager")
)

// Manager is a running ResourceManager, with every address on loopback.
type Manager struct {
	build     judge.Build
	dir       string
	addresses map[string]string
	// monitorEpochMs is when the preemption monitor began its rounds, or 0.
	monitorEpochMs int64
	process        *exec.Cmd
	exited         chan struct{}
}

// StartManager starts a ResourceManager from a release's jars, and returns once it serves. It has no nodes or apps.
func StartManager(ctx context.Context, build judge.Build, setup Setup, jvmFlags ...string) (*Manager, error) {
	for {
		m := &Manager{build: build}
		err := m.start(ctx, setup, jvmFlags)
		if err == nil {
			return m, nil
		}
		m.Close()
		if !errors.Is(err, errPortTaken) {
			return nil, err
		}
	}
}

// WebAddress is the URL of the web UI and the REST API, without a path.
func (m *Manager) WebAddress() string { return "http://" + m.addresses[webKey] }

// ConfDir holds the XML files.
func (m *Manager) ConfDir() string { return filepath.Join(m.dir, "conf") }

// LogPath is the file of the log, at level INFO and with times in UTC.
func (m *Manager) LogPath() string { return filepath.Join(m.dir, "resourcemanager.log") }

func (m *Manager) dataDir() string { return filepath.Join(m.dir, "data") }

// Close ends the ResourceManager and removes its files.
func (m *Manager) Close() {
	if m.exited != nil {
		_ = m.process.Process.Kill() // It may have stopped by itself.
		<-m.exited
	}
	_ = os.RemoveAll(m.dir)
}

func (m *Manager) start(ctx context.Context, setup Setup, jvmFlags []string) (err error) {
	m.dir, err = os.MkdirTemp("", "yarnlab-live-")
	if err != nil {
		return err
	}
	m.addresses, err = freeAddresses()
	if err != nil {
		return err
	}
	if err := m.writeFiles(setup); err != nil {
		return err
	}
	log, err := os.Create(m.LogPath())
	if err != nil {
		return err
	}
	defer log.Close()

	m.process = m.java(ctx, m.ConfDir(), "org.apache.hadoop.yarn.server.resourcemanager.ResourceManager", jvmFlags...)
	m.process.Stdout = log
	m.process.Stderr = log
	if err := m.process.Start(); err != nil {
		return fmt.Errorf("a ResourceManager needs Java 17 or later: %w", err)
	}
	m.exited = make(chan struct{})
	go func() {
		_ = m.process.Wait() // The log says why it stopped.
		close(m.exited)
	}()
	return m.awaitActive(ctx)
}

// java prepares a small JVM with the release's jars and one folder. It resolves names from the manager's hosts file
// alone, never by DNS.
func (m *Manager) java(ctx context.Context, folder, mainClass string, flags ...string) *exec.Cmd {
	args := slices.Concat(flags, []string{
		"-Xms64m", "-Xmx400m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
		"-XX:SharedArchiveFile=" + archivePath(m.build), "-Xlog:disable", "--add-opens=java.base/java.lang=ALL-UNNAMED",
		"-Djava.net.preferIPv4Stack=true", "-Djdk.net.hosts.file=" + filepath.Join(m.dir, "hosts"),
		"-Djava.io.tmpdir=" + m.dataDir(), "-Duser.home=" + m.dataDir(), "-Duser.name=yarn", "-Duser.timezone=UTC",
		"-cp", m.build.Jars + string(filepath.ListSeparator) + folder, mainClass,
	})
	process := exec.CommandContext(ctx, "java", args...)
	process.Env = append(os.Environ(), "HADOOP_USER_NAME=yarn")
	return process
}

// freeAddresses holds each port until all are chosen, so that they differ.
func freeAddresses() (map[string]string, error) {
	addresses := map[string]string{}
	for _, key := range addressKeys {
		listener, err := net.Listen("tcp4", loopback+":0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		addresses[key] = listener.Addr().String()
	}
	return addresses, nil
}

func (m *Manager) writeFiles(setup Setup) error {
	files, err := setup.files(m)
	if err != nil {
		return err
	}
	files["log4j.properties"] = logSettings
	if err := writeAll(m.ConfDir(), files); err != nil {
		return err
	}
	if err := os.Mkdir(m.dataDir(), 0o700); err != nil {
		return err
	}
	ownName, err := os.Hostname()
	if err != nil {
		return err
	}
	var hosts strings.Builder
	for _, host := range append([]string{"localhost", ownName}, setup.Hosts...) {
		fmt.Fprintln(&hosts, loopback, host)
	}
	return writeAll(m.dir, map[string]string{"hosts": hosts.String()})
}

func writeAll(dir string, files map[string]string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manager) awaitActive(ctx context.Context) error {
	timeout := time.After(startTimeout)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			return fmt.Errorf("the ResourceManager did not start in %v", startTimeout)
		case <-m.exited:
			return whyStopped(m.log())
		case <-time.After(200 * time.Millisecond):
		}
		if log := m.log(); strings.Contains(log, "Transitioned to active state") {
			return m.noteMonitorStart(log)
		}
	}
}

func (m *Manager) log() string {
	text, _ := os.ReadFile(m.LogPath()) // An unreadable log says nothing, like an empty one.
	return string(text)
}

func (m *Manager) noteMonitorStart(log string) error {
	match := monitorStart.FindStringSubmatch(log)
	if match == nil {
		return nil
	}
	started, err := time.Parse(logTime, match[1])
	m.monitorEpochMs = started.UnixMilli()
	return err
}

func whyStopped(log string) error {
	if strings.Contains(log, "Address already in use") {
		return errPortTaken
	}
	cause := strings.TrimSpace(log[max(0, len(log)-500):])
	if matches := failure.FindAllStringSubmatch(log, -1); matches != nil {
		cause = matches[len(matches)-1][1]
	}
	return fmt.Errorf("the ResourceManager stopped: %s", cause)
}
