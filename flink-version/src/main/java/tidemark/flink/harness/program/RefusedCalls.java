package tidemark.flink.harness.program;

import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import tidemark.errors.Refusal;
import tidemark.flink.harness.WallClock;
import tidemark.program.Interception;

/** What a program may ask of Flink, and nothing can stand in for. Some of these methods are in Flink 1 only. */
final class RefusedCalls {
    private RefusedCalls() {}

    static Interception all() {
        return new Interception()
                .on(
                        StreamExecutionEnvironment.class,
                        "readFile createInput",
                        refuse("it reads with an InputFormat, which Flink has replaced. Use FileSource"))
                .on(StreamExecutionEnvironment.class, "setStreamTimeCharacteristic", call -> {
                    WallClock.requireEventTime(call.argument(0).toString());
                    return Interception.PROCEED;
                })
                .on(
                        DataStream.class,
                        "iterate",
                        refuse("it iterates. Each step ends in a checkpoint, which Flink cannot take of an iteration"))
                .on(
                        TableEnvironmentImpl.class,
                        "fromTableSource registerTableSourceInternal registerTableSinkInternal",
                        refuse(
                                "it has a TableSource or a TableSink, which Flink has replaced. Declare a table with 'connector'"))
                .on(
                        TableEnvironmentImpl.class,
                        "executePlan executeCachedPlanInternal",
                        refuse("it runs a compiled plan, whose connectors cannot be left out"))
                // Every job is submitted through here. Those that have stand-ins never come so far.
                .on(
                        DefaultExecutorServiceLoader.class,
                        "getExecutorFactory",
                        refuse(
                                "it runs a job of another API, such as DataSet or DataStream V2, whose sources and sinks would be opened"));
    }

    private static Interception.Handler refuse(String why) {
        return call -> {
            throw new Refusal(why);
        };
    }
}
