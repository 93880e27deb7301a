package tidemark.flink.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import tidemark.flink.harness.clock.StepClock;
import tidemark.flink.harness.sql.Feeds;
import tidemark.flink.harness.sql.InputTables;
import tidemark.job.Job;
import tidemark.rows.Rows;

/** A job's code for Flink, in either API. The harness brings the source, the clock and the sink. */
public interface FlinkJob<J extends Job> {
    List<Output<?>> outputs(StreamExecutionEnvironment streams, Inputs inputs, J job) throws Exception;

    /** The stream of lines, the clock that gives it a watermark, and the static tables. */
    record Inputs(Feeds feeds, Map<String, Rows> tables) {
        public DataStream<String> lines() {
            return feeds.lines();
        }

        public StepClock clock() {
            return feeds.clock();
        }

        public Rows table(String name) {
            return requireNonNull(tables.get(name), name);
        }
    }

    interface InDataStream<J extends Job> extends FlinkJob<J> {
        /** The result's columns are the fields of a record, POJO or Row. Outside append mode, a key's last row stands. */
        DataStream<?> define(Inputs inputs, J job) throws IOException;

        @Override
        default List<Output<?>> outputs(StreamExecutionEnvironment streams, Inputs inputs, J job) throws IOException {
            return List.of(Output.of(define(inputs, job), job, List.of(), null));
        }
    }

    interface InTable<J extends Job> extends FlinkJob<J> {
        /** The environment has each static table, under its name. */
        Table define(StreamTableEnvironment tables, Inputs inputs, J job);

        @Override
        default List<Output<?>> outputs(StreamExecutionEnvironment streams, Inputs inputs, J job) {
            StreamTableEnvironment tables = new InputTables(inputs.feeds()).environment(streams);
            return List.of(Output.of(tables, define(tables, inputs, job)));
        }
    }
}
