// packages: librhino-java
// jars: js.jar

import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.Scriptable;

/** Rhino runs office.js, both compiled to classes and in its own interpreter. */
public class RhinoJob {
    static final int ROUNDS = 200;
    static final long EXPECTED = -6744848471309133444L;

    static final int COMPILED = 9, INTERPRETED = -1;

    public static void main(String[] args) {
        Job job = new Job(args, ROUNDS);
        run(job, COMPILED, job.rounds);
        run(job, INTERPRETED, (job.rounds + 3) / 4);
        job.finish(EXPECTED);
    }

    static void run(Job job, int optimizationLevel, int rounds) {
        Prose prose = new Prose(12, 3000);
        try (Context context = Context.enter()) {
            context.setLanguageVersion(Context.VERSION_ES6);
            context.setOptimizationLevel(optimizationLevel);
            Scriptable scope = context.initStandardObjects();
            context.evaluateString(scope, Job.resource("office.js"), "office.js", 1, null);
            Function work = (Function) scope.get("work", scope);
            for (int round = 0; round < rounds; round++) {
                job.add(Context.toString(work.call(context, scope, scope, new Object[] {round + 1, Job.lines(prose, 200)})));
            }
        }
    }
}
