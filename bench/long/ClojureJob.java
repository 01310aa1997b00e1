// packages: libclojure-java
// jars: clojure.jar spec.alpha.jar core.specs.alpha.jar

import clojure.java.api.Clojure;
import clojure.lang.IFn;

/** Clojure boots, compiles ledger.clj and runs it. */
public class ClojureJob {
    static final int ROUNDS = 220;
    static final long EXPECTED = 5091493374358996121L;

    public static void main(String[] args) {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(13, 3000);
        Clojure.var("clojure.core", "load-string").invoke(Job.resource("ledger.clj"));
        IFn work = Clojure.var("ledger", "work");
        for (int round = 0; round < job.rounds; round++) {
            job.add((String) work.invoke(round, Job.lines(prose, 300)));
        }
        job.finish(EXPECTED);
    }
}
