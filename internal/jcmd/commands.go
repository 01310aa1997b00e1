package jcmd

// A command is a row of the table.
type command struct {
	name, description, impact string
	// permission is the ManagementPermission that a security manager wants of the bean's caller, or "".
	permission string
	parameters []parameter
	run        func(call) (string, error)
	// runsJava is set if the command needs a java.lang.Thread and room in the heap.
	runsJava bool
	// isForToolsOnly keeps the command from the bean.
	isForToolsOnly bool
	// needsClass, unless empty, is a class of java.base that not every release has.
	needsClass string
}

const (
	monitor, control = "monitor", "control"

	low       = "Low"
	byThreads = "Medium: Depends on the number of threads."
	byHeap    = "High: Depends on Java heap size and content."
)

// commands returns the table, in the order of the names.
func commands() []command {
	parallel := parameter{name: "-parallel", kind: integer, initial: "1", description: "Has no effect: one thread walks the heap"}
	return []command{
		{name: "GC.class_histogram", description: "Count the objects of each class, and their bytes.", impact: byHeap,
			permission: monitor, run: call.classHistogram,
			parameters: []parameter{toggle("-all", "Count garbage too, instead of collecting first"), parallel}},
		{name: "GC.finalizer_info", description: "Count the objects that wait for finalization.", impact: "Medium",
			permission: monitor, run: call.finalizerInfo, runsJava: true},
		{name: "GC.heap_dump", description: "Write the Java heap to a new file in HPROF.", impact: byHeap,
			permission: control, run: call.heapDump,
			parameters: []parameter{
				positional("filename", "The file, from the VM's own working folder"),
				toggle("-all", "Dump garbage too, instead of collecting first"),
				{name: "-gz", kind: integer, description: "Compress with gzip, from level 1 (fastest) to 9 (smallest)"},
				toggle("-overwrite", "Has no effect: a dump never replaces a file"),
				parallel,
			}},
		{name: "GC.heap_info", description: "Print the size and the use of each part of the heap.", impact: "Medium",
			permission: monitor, run: call.heapInfo},
		{name: "GC.run", description: "Collect the whole heap, even under -XX:+DisableExplicitGC.",
			impact: "Medium: Depends on Java heap size and content.", run: call.collect},
		{name: "GC.run_finalization", description: "Call java.lang.System.runFinalization().", impact: "Medium: Depends on Java content.",
			run: call.runFinalization, runsJava: true},
		{name: "ManagementAgent.start", description: "Start the remote management agent.", impact: low,
			run: call.startRemoteAgent, runsJava: true, isForToolsOnly: true, parameters: agentParameters()},
		{name: "ManagementAgent.start_local", description: "Start the local management agent.", impact: low,
			run: agentAction("startLocalManagementAgent"), runsJava: true, isForToolsOnly: true},
		{name: "ManagementAgent.status", description: "Print the status of the management agent.", impact: low,
			run: call.agentStatus, runsJava: true, isForToolsOnly: true},
		{name: "ManagementAgent.stop", description: "Stop the remote management agent.", impact: low,
			run: agentAction("stopRemoteManagementAgent"), runsJava: true, isForToolsOnly: true},
		{name: "Thread.dump_to_file", description: "Write all threads, virtual ones too, to a file.", impact: byThreads,
			permission: control, run: call.dumpThreads, runsJava: true, needsClass: threadDumper,
			parameters: []parameter{
				positional("filepath", "The file, from the VM's own working folder"),
				toggle("-overwrite", "Replace the file if it exists"),
				{name: "-format", kind: text, initial: "plain", description: `"plain" or "json"`},
			}},
		{name: "Thread.print", description: "Print all threads with their stacks.", impact: byThreads,
			permission: monitor, run: call.printThreads,
			parameters: []parameter{toggle("-l", "List the locks of java.util.concurrent too"), toggle("-e", "Has no effect")}},
		{name: "VM.command_line", description: "Print the command line that started this VM.", impact: low,
			permission: monitor, run: call.commandLine},
		{name: "VM.flags", description: "Print the -XX flags that have been set.", impact: low,
			permission: monitor, run: call.printFlags, parameters: []parameter{toggle("-all", "List every flag")}},
		{name: "VM.set_flag", description: "Change a manageable flag.", impact: low, permission: control, run: call.setFlag,
			parameters: []parameter{
				positional("flag name", "The flag"),
				{name: "string value", kind: text, isPositional: true, description: "Its new value"},
			}},
		{name: "VM.system_properties", description: "Print the system properties.", impact: low,
			permission: monitor, run: call.systemProperties, runsJava: true},
		{name: "VM.uptime", description: "Print the time since this VM started.", impact: low,
			run: call.uptime, parameters: []parameter{toggle("-date", "Put the date first")}},
		{name: "VM.version", description: "Print the versions of the VM and the JDK.", impact: low, run: call.version},
		{name: "help", description: "List the commands. 'help <command>' describes one, and 'help -all' summarizes each.", impact: low,
			run: call.help,
			parameters: []parameter{
				{name: "command name", kind: text, isPositional: true, description: "The command to describe"},
				toggle("-all", "Summarize every command"),
			}},
	}
}
