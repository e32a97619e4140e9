package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/yarnlab/yarnlab"
	"github.com/yarnlab/yarnlab/internal/site/server"
)

func serveCommand() *cobra.Command {
	var addr, dir string
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the playground and its API",
		Example: "  yarnlab serve\n  yarnlab serve --addr :8080    # for other machines too",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := listen(addr)
			if err != nil {
				return err
			}
			defer listener.Close()
			site, err := openSite(cmd, dir)
			if err != nil {
				return err
			}
			url := browserURL(listener.Addr().(*net.TCPAddr))
			if _, err := fmt.Fprintf(cmd.OutOrStdout(), "The playground is at %s (Ctrl-C stops it)\n", url); err != nil {
				return err
			}
			return server.Serve(cmd.Context(), listener, server.New(site, server.Local))
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:8642", "listen on `HOST:PORT`, or on a PORT of loopback; port 0 picks a free one")
	cmd.Flags().StringVar(&dir, "site", "", "serve the playground from `DIR` in place of the program's own copy")
	_ = cmd.MarkFlagDirname("site") // the flag exists
	return cmd
}

// windowsAddrInUse is WSAEADDRINUSE, which Go does not map to EADDRINUSE.
const windowsAddrInUse = syscall.Errno(10048)

func listen(addr string) (net.Listener, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "127.0.0.1:" + addr
	}
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddrInUse) {
		return nil, fmt.Errorf("%s is already in use, perhaps by another yarnlab; "+
			"choose another port with --addr, or any free one with --addr 0", addr)
	}
	return listener, err
}

func openSite(cmd *cobra.Command, dir string) (fs.FS, error) {
	if dir == "" {
		return yarnlab.Site(cmd.Context(), cmd.ErrOrStderr())
	}
	site := os.DirFS(dir)
	if _, err := fs.Stat(site, "index.html"); err != nil {
		return nil, fmt.Errorf("%s holds no index.html", dir)
	}
	return site, nil
}

func browserURL(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", addr.Port)
	}
	return "http://" + addr.String() + "/"
}
