package main

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

func raceOf(name string, threaded, xint17, xint25 []float64) race {
	return race{name: name, results: []result{
		{rival: rival{name: "threaded"}, seconds: threaded, peakBytes: threaded},
		{rival: rival{name: "xint17", kind: hotSpotInterpreter}, seconds: xint17, peakBytes: xint17},
		{rival: rival{name: "xint25", kind: hotSpotInterpreter}, seconds: xint25, peakBytes: xint25},
		{rival: rival{name: "c1", kind: hotSpotCompiler}, seconds: []float64{0.5}, peakBytes: []float64{1}},
	}}
}

func TestOutputsThatDependOnTheJDK(t *testing.T) {
	for dependsOnJDK, want := range map[bool]string{true: "wrong25", false: "xint25 wrong25"} {
		r := race{dependsOnJDK: dependsOnJDK, results: []result{
			{rival: rival{name: "threaded", version: "17"}, output: "old"},
			{rival: rival{name: "xint17", version: "17", kind: hotSpotInterpreter}, output: "old"},
			{rival: rival{name: "xint25", version: "25", kind: hotSpotInterpreter}, output: "new"},
			{rival: rival{name: "wrong25", version: "25"}, output: "other"},
		}}
		r.compareOutputs()
		var failed []string
		for _, result := range r.results {
			if result.err != nil {
				failed = append(failed, result.rival.name)
			}
		}
		if got := strings.Join(failed, " "); got != want {
			t.Errorf("with dependsOnJDK %v, %q failed, want %q", dependsOnJDK, got, want)
		}
	}
}

func twoRaces() []race {
	return []race{
		raceOf("A", []float64{1.5, 0.9, 1}, []float64{2}, []float64{3}),
		raceOf("B", []float64{1}, []float64{18}, []float64{7, 9}),
	}
}

func wantRows(t *testing.T, table string, rows ...string) {
	t.Helper()
	for _, row := range rows {
		if !strings.Contains(strings.Join(strings.Fields(table), " "), row) {
			t.Errorf("no row %q in\n%s", row, table)
		}
	}
}

func TestRatiosUseTheFastestInterpreterOfEachWorkload(t *testing.T) {
	wantRows(t, timeTable(twoRaces()), "| A | 1.000 ±50% | 2.000 | 3.000 | 0.500 |")
	wantRows(t, ratioTable(twoRaces()),
		"| A | 2.00 | 2.00 | 3.00 | 0.50 |",
		"| B | 8.00 | 18.00 | 8.00 | 0.50 |",
		"| geometric mean | 4.00 | 6.00 | 4.90 | 0.50 |")
}

func TestAFailureSpoilsTheMean(t *testing.T) {
	races := twoRaces()
	races[0].results[2].fail(errors.New("crashed"))
	wantRows(t, ratioTable(races), "| geometric mean | failed | 6.00 | failed | 0.50 |", "| worst case | failed | 2.00 | failed | 0.50 |")
}

func TestHeldOutRacesHaveTheirOwnMean(t *testing.T) {
	races := append(twoRaces(), raceOf("C", []float64{1}, []float64{32}, []float64{32}))
	races[2].heldOut = true
	wantRows(t, ratioTable(races), "| C (held out) | 32.00 |", "| geometric mean | 8.00 |",
		"| geometric mean, tuning set | 4.00 |", "| geometric mean, held-out set | 32.00 |", "| worst case | 2.00 | 2.00 | 3.00 | 0.50 |")
}

// A new program shifts every third name. The sets are pinned so that none that was tuned on becomes held out unnoticed.
func TestHeldOutSets(t *testing.T) {
	w := &workspace{module: ".."}
	if got, want := everyThird(w.longJobNames()), strings.Fields("Jackson Lucene Xz"); !slices.Equal(got, want) {
		t.Errorf("held-out long jobs are %v, want %v", got, want)
	}
	c, err := choose(&options{warm: true, tuning: true}, w)
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.Fields("BigNumbers Exceptions Gravity Matrices Recursion Sorting Trees"); !slices.Equal(c.heldOut, want) {
		t.Errorf("held-out workloads are %v, want %v", c.heldOut, want)
	}
	if len(c.workloads) != 15 || slices.ContainsFunc(c.workloads, c.isHeldOut) || c.pauses {
		t.Errorf("--warm --tuning chose %+v", c)
	}
}

func TestSweepJobsAreChosenByNameOrArea(t *testing.T) {
	jobs, err := chooseSweepJobs((&workspace{module: ".."}).sweepSources(), []string{"foreignmemory", "gcm", "shortArenas"})
	want := []sweepJob{{"gcm", "Cryptography", false}, {"segmentAccess", "ForeignMemory", true}, {"shortArenas", "ForeignMemory", true}}
	if err != nil || !slices.Equal(jobs, want) {
		t.Errorf("got %v, %v, want %v", jobs, err, want)
	}
}

func TestMissingLibrariesNameTheirPackages(t *testing.T) {
	sources, jars := (&workspace{module: ".."}).longSources(), t.TempDir()
	xz := filepath.Join(jars, "xz.jar")
	if err := os.WriteFile(xz, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	jobs, err := findLongJobs(sources, jars, []string{"Javac", "Xz"})
	if err != nil || len(jobs[0].jars) != 0 || !slices.Equal(jobs[1].jars, []string{xz}) {
		t.Errorf("got %v, %v", jobs, err)
	}
	_, err = findLongJobs(sources, jars, []string{"H2", "Lucene", "Xz"})
	if want := "apt-get install libh2-java liblucene8-java"; err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestWarmRacesCompareOutputsWithoutTheTime(t *testing.T) {
	track := track{workspace: &workspace{module: ".."}, timeout: time.Minute}
	r := track.race(t.Context(), track.warmWorkload("P"), []rival{
		script("quick", ours, "echo 42; echo warm round: 1500000 ns, and so on"),
		script("wrong", ours, "echo 41; echo warm round: 1 ns"),
		script("untimed", ours, "echo 42"),
		script("reference", hotSpotCompiler, "echo 42; echo warm round: 3000000 ns"),
	}, 1)
	wantRows(t, timeTable([]race{r}), "| P | 1.50 | failed | failed | 3.00 |")
}

func TestVariantsAndTheOtherBinaryFollowTheFirstEngine(t *testing.T) {
	o, err := parseOptions(strings.Fields("-r threaded25,no-inlining --jdk25 /25 --other /bin/sh --options -Xmx1g"))
	if err != nil {
		t.Fatal(err)
	}
	w := &workspace{output: "/out", jdk: &jdk.JDK{Home: "/17"}}
	known, err := knownRivals(w, o)
	if err != nil {
		t.Fatal(err)
	}
	rivals, err := chooseRivals(known, w, o)
	if err != nil {
		t.Fatal(err)
	}
	wantRows(t, describeSetting(o, rivals, nil),
		"/out/fastjvm --java-home /25 --engine threaded -Xmx1g --disable inlining other JDK /bin/sh --java-home /25")
}

func TestScalingLeavesOutStartup(t *testing.T) {
	at := func(seconds float64) race { return raceOf("", []float64{seconds}, nil, nil) }
	wantRows(t, scalingTable([3]race{at(1), at(3), at(3.5)}), "| threaded | 2.000 | 2.500 | 1.60 |")
}

func TestPausesAreComparedWithSerial(t *testing.T) {
	r := pauseRace{race{results: []result{{rival: rival{name: "Serial"}}, {rival: rival{name: "fastjvm"}}}}, 15,
		[][]float64{{40}, {30}}, [][]float64{{8}, {10}}}
	wantRows(t, pauseTable([]pauseRace{r}), "| fastjvm | 15 | 30.0 | 0.75 | 10.0 | 1.25 |")
}

func TestChartIsXMLWithEveryRatio(t *testing.T) {
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(chart(twoRaces())), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"c1 = 1", "A", "0.25×", "B", "0.03×", "geometric mean", "0.08×"} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("no %q among %q", want, svg.Texts)
		}
	}
}

func script(name string, k kind, text string) rival {
	return rival{name: name, kind: k, command: []string{"sh", "-c", text, "sh"}}
}

func TestOnlyRightAnswersCount(t *testing.T) {
	rivals := []rival{
		script("wrong", ours, "echo 41"),
		script("crashes", ours, "echo 42; echo broken >&2; exit 3"),
		script("unsteady", ours, "echo $$"),
		script("right", ours, "echo 42"),
		script("reference", hotSpotInterpreter, "echo 42"),
	}
	track := track{workspace: &workspace{module: ".."}, timeout: time.Minute}
	r := track.race(t.Context(), track.workload("P"), rivals, 2)
	for i, want := range []int{0, 0, 0, 2, 2} {
		if got := r.results[i]; len(got.seconds) != want {
			t.Errorf("%s has %d times, want %d (%v)", got.rival.name, len(got.seconds), want, got.err)
		}
	}
	wantRows(t, failures([]race{r}).Error(),
		`P on wrong: printed "41\n", but reference printed "42\n"`, `P on crashes: exit status 3: "broken\n"`, "but before that")
}

func TestAFirstRunFindsNoCache(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "cache")
	first := script("first-run", ours, "mkdir '"+folder+"'")
	first.emptyCache = folder
	track := track{workspace: &workspace{module: ".."}, timeout: time.Minute}
	if err := failures([]race{track.race(t.Context(), track.workload("P"), []rival{first}, 2)}); err != nil {
		t.Error(err)
	}
}

func TestApplicationsMustAgreeInOutputAndStatus(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "app")
	script := "#!/bin/sh\nset -- $JVM\n[ $1 = silent ] || printf 'same\\n%s\\n' $1\nexit $2\n"
	if err := errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "run"), []byte(script), 0o777)); err != nil {
		t.Fatal(err)
	}
	applications, err := findApplications([]string{folder + "/"})
	if err != nil {
		t.Fatal(err)
	}
	races := raceApplications(t.Context(), track{timeout: time.Minute}, applications, []rival{
		{name: "right", command: []string{"42", "1"}},
		{name: "wrong", command: []string{"41", "1"}},
		{name: "status", command: []string{"42", "2"}},
		{name: "silent", command: []string{"silent", "1"}},
		{name: "newer", command: []string{"43", "1"}, version: "25"},
		{name: "reference", command: []string{"42", "1"}, kind: hotSpotInterpreter},
	}, 1)
	want := `app on wrong: printed "41\n[exit status 1]", but reference printed "42\n[exit status 1]"
app on status: printed "[exit status 2]", but reference printed "[exit status 1]"
app on silent: exit status 1: ""`
	if err := failures(races); err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestBadCommandLines(t *testing.T) {
	for args, want := range map[string]string{
		"Nonesuch":             `no workload is called "Nonesuch"`,
		"--apps":               "--apps needs",
		"--apps workloads":     "workloads is not an application's folder",
		"-r graal":             `no rival is called "graal"`,
		"--long Json":          `no workload is called "Json"`,
		"--warm pauses":        `no workload is called "pauses"`,
		"--sweep Json":         `no job or area is called "Json"`,
		"--sweep --warm":       "choose one",
		"--sweep --tuning":     "--tuning does not go with --sweep",
		"--long --warm":        "choose one",
		"--long --scale 0":     "must be positive",
		"--scale 0.5":          "--scale needs --long",
		"--warm --cpu-time":    "--cpu-time does not go",
		"--tuning trees":       "Trees is held out",
		"--other /no/such":     "--other",
		"-n 0":                 "must be positive",
		"--fastjvm /no/such":   "--fastjvm",
		"-r java --chart x":    "--chart needs",
		"-r xint25 --jdk25 /x": "no rival can run",
	} {
		if err := run(t.Context(), strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

// OpenJDK's compiler runs the suite quickly enough to show that each workload expects the right result.
func TestEveryWorkloadPassesItsOwnCheck(t *testing.T) {
	file := filepath.Join(t.TempDir(), "runs.txt")
	if err := run(t.Context(), []string{"-n", "1", "-r", "c1", "--benchstat", file, "suite"}); err != nil {
		t.Fatal(err)
	}
	runs, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range (&workspace{module: ".."}).workloadNames() {
		wantRows(t, string(runs), "Benchmark"+name+"/vm=c1 1 ")
	}
}

// Of the long jobs, only javac's needs no library.
func TestTheJavaDriversRun(t *testing.T) {
	for _, args := range []string{"--long --scale 0.01 Javac", "--warm Queens", "--sweep caughtFaults"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			file, words := filepath.Join(t.TempDir(), "runs.txt"), strings.Fields(args)
			if err := run(t.Context(), append([]string{"-n", "1", "-r", "c1", "--benchstat", file}, words...)); err != nil {
				t.Fatal(err)
			}
			runs, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			wantRows(t, string(runs), "Benchmark"+words[len(words)-1]+"/vm=c1 1 ")
		})
	}
}
