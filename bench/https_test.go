package main

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

func TestPercentile(t *testing.T) {
	var values []float64
	for i := range 200 {
		values = append(values, float64(200-i))
	}
	if got := percentile(values, 99); got != 198 {
		t.Errorf("the 99th percentile of 1 to 200 is %v", got)
	}
}

func TestHTTPSServersAreComparedWithTheLast(t *testing.T) {
	r := httpsRace{race: race{results: []result{{rival: rival{name: "ours"}}, {rival: rival{name: "java"}}}}}
	for _, first := range []service{{[]float64{900}, []float64{6}}, {[]float64{1000}, []float64{4}}} {
		r.services = append(r.services, []service{first, {}, {}})
	}
	wantRows(t, httpsTable(r), "| 1 KB | ours | 900 | 0.90 | 6.0 | 1.50 |")
}

func TestOnlyAServerThatAnswersHasFigures(t *testing.T) {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	w := &workspace{module: "..", output: t.TempDir()}
	source := filepath.Join(w.sources(), "support", "SecureServer.java")
	javac := exec.CommandContext(t.Context(), filepath.Join(home.Home, "bin", "javac"), "-d", w.classes(), source)
	if err := buildStep("the server", javac); err != nil {
		t.Fatal(err)
	}
	rivals := []rival{script("mute", ours, "exit 0"), {name: "java", command: []string{filepath.Join(home.Home, "bin", "java")}}}
	r := raceHTTPS(t.Context(), track{workspace: w, timeout: 2 * time.Minute}, rivals, 1, schedule{})
	if r.results[0].err == nil || r.results[1].err != nil {
		t.Fatalf("the mute rival failed with %v, and java with %v", r.results[0].err, r.results[1].err)
	}
	for i, l := range httpsLoads {
		if mute, java := r.services[0][i], r.services[1][i]; len(mute.perSecond) != 0 || len(java.perSecond) != 1 {
			t.Errorf("%s: the mute rival has %v, and java %v", l.name, mute, java)
		}
	}
}
