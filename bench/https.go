package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const httpsClients = 64

// A load is what each client asks for, again as soon as it has the reply.
type load struct {
	name      string
	size      int
	reconnect bool // with a full handshake
}

var httpsLoads = []load{{"1 KB", 1 << 10, false}, {"256 KB", 256 << 10, false}, {"1 KB, new connection", 1 << 10, true}}

// A schedule says how long a server is under each load.
type schedule struct{ warmUp, measured time.Duration }

var httpsSchedule = schedule{warmUp: 10 * time.Second, measured: 4 * time.Second}

// A service is what one rival gave under one load, with a figure for each run.
type service struct{ perSecond, tailMillis []float64 }

// An httpsRace is the runs of the server on every rival.
type httpsRace struct {
	race
	services [][]service // by rival and load
}

func raceHTTPS(ctx context.Context, t track, rivals []rival, runs int, s schedule) httpsRace {
	r := httpsRace{race: race{name: "HTTPS"}}
	for _, rival := range rivals {
		r.results = append(r.results, result{rival: rival})
		r.services = append(r.services, make([]service, len(httpsLoads)))
	}
	fmt.Fprintf(os.Stderr, "%s ", r.name)
	for range runs {
		for i, rival := range rivals {
			if r.results[i].err != nil || ctx.Err() != nil {
				continue
			}
			if err := t.serve(ctx, rival, s, r.services[i]); err != nil {
				r.results[i].fail(err)
				clear(r.services[i])
			}
			fmt.Fprint(os.Stderr, ".")
		}
	}
	fmt.Fprintln(os.Stderr)
	return r
}

// serve starts the server, puts it under each load in turn, and adds the figures to services.
func (t track) serve(ctx context.Context, r rival, s schedule, services []service) (err error) {
	ctx, cancel := context.WithTimeout(ctx, t.timeout)
	defer cancel()
	identity, roots, err := newIdentity()
	if err != nil {
		return err
	}
	var stderr strings.Builder
	server := t.workload("SecureServer").command(ctx, r)
	server.Stderr = &stderr
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, input.Close(), server.Wait()); err != nil {
			err = fmt.Errorf("%w: %.300q", err, stderr.String())
		}
	}()
	if _, err := fmt.Fprint(input, identity); err != nil {
		return err
	}
	var port int
	if _, err := fmt.Fscanln(output, &port); err != nil {
		return fmt.Errorf("the server printed no port: %w", err)
	}
	for i, l := range httpsLoads {
		latencies, taken, err := l.apply(ctx, port, roots, s)
		if err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
		services[i].perSecond = append(services[i].perSecond, float64(len(latencies))/taken.Seconds())
		services[i].tailMillis = append(services[i].tailMillis, 1000*percentile(latencies, 99))
	}
	return nil
}

// newIdentity returns a key and a self-signed certificate as the server reads them, and the roots that trust them.
func newIdentity() (lines string, roots *x509.CertPool, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return "", nil, err
	}
	template := &x509.Certificate{
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	template.Subject.CommonName = "localhost"
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	certificate, parseErr := x509.ParseCertificate(signed)
	encodedKey, keyErr := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(signErr, parseErr, keyErr); err != nil {
		return "", nil, err
	}
	roots = x509.NewCertPool()
	roots.AddCert(certificate)
	return base64.StdEncoding.EncodeToString(encodedKey) + "\n" + base64.StdEncoding.EncodeToString(signed) + "\n", roots, nil
}

// apply returns the seconds that each request took after the warm-up, and the time in which they were all answered.
func (l load) apply(ctx context.Context, port int, roots *x509.CertPool, s schedule) (latencies []float64, taken time.Duration, err error) {
	url, want := fmt.Sprintf("https://127.0.0.1:%d/%d", port, l.size), make([]byte, l.size)
	for i := range want {
		want[i] = byte(i % 251)
	}
	byClient, errs := make([][]float64, httpsClients), make([]error, httpsClients)
	start := time.Now().Add(s.warmUp)
	var clients sync.WaitGroup
	for i := range httpsClients {
		clients.Go(func() {
			// The JDK has no post-quantum key exchange, so a share for one would only cost the clients time.
			config := &tls.Config{RootCAs: roots, CurvePreferences: []tls.CurveID{tls.X25519}}
			client := &http.Client{Transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: l.reconnect}}
			defer client.CloseIdleConnections()
			var reply bytes.Buffer
			for errs[i] == nil && (len(byClient[i]) == 0 || time.Since(start) < s.measured) {
				sent := time.Now()
				errs[i] = fetch(ctx, client, url, want, &reply)
				if time.Now().After(start) {
					byClient[i] = append(byClient[i], time.Since(sent).Seconds())
				}
			}
		})
	}
	clients.Wait()
	return slices.Concat(byClient...), time.Since(start), cmp.Or(errs...)
}

func fetch(ctx context.Context, client *http.Client, url string, want []byte, reply *bytes.Buffer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	reply.Reset()
	_, err = reply.ReadFrom(response.Body)
	if err == nil && !bytes.Equal(reply.Bytes(), want) {
		err = fmt.Errorf("a wrong reply of %d bytes, with status %s", reply.Len(), response.Status)
	}
	return errors.Join(err, response.Body.Close())
}

// percentile returns the least value that this share of all the values do not exceed.
func percentile(values []float64, percent int) float64 {
	rank := int(math.Ceil(float64(percent*len(values)) / 100))
	return slices.Sorted(slices.Values(values))[rank-1]
}

// httpsTable compares each rival with the last one.
func httpsTable(r httpsRace) string {
	last := len(r.results) - 1
	ratio := "to " + r.results[last].rival.name
	rows := [][]string{{"reply", "rival", "requests a second", ratio, "99th percentile, ms", ratio}}
	for j, l := range httpsLoads {
		for i, result := range r.results {
			own, yardstick := r.services[i][j], r.services[last][j]
			rows = append(rows, []string{
				l.name, result.rival.name,
				withSpread("%.0f", 1, own.perSecond), figure("%.2f", median(own.perSecond)/median(yardstick.perSecond)),
				withSpread("%.1f", 1, own.tailMillis), figure("%.2f", median(own.tailMillis)/median(yardstick.tailMillis)),
			})
		}
	}
	return table(fmt.Sprintf("An HTTPS server on loopback, with %d clients", httpsClients), rows)
}
