package tidemark.scenario;

import java.util.List;
import java.util.function.UnaryOperator;
import tidemark.compare.Exercise;
import tidemark.intake.Unreadable;
import tidemark.intake.Yaml;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.verdict.Expected;

/** How one job's scenarios are written, made up and made plainer. */
public interface Dialect {
    /** The job with its default settings. */
    Job job();

    Exercise exercise(Job job);

    /** An event of a scenario file, as a step file holds it. */
    String toRecord(String event) throws Unreadable;

    String toEvent(String record);

    List<Expected> expected(Yaml expect, Job job);

    /** Ways to make a record plainer, the boldest first. */
    List<UnaryOperator<String>> simplifications();

    Scenario random(long seed, int run, Clock clock);
}
