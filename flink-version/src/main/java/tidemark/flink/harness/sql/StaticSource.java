package tidemark.flink.harness.sql;

import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;

/** A static table as a script's table. It gets typed rows. */
sealed class StaticSource extends InputSource implements SupportsWatermarkPushDown {
    private StaticSource(Feeds feeds, String input, DeclaredTable table) {
        super(feeds, input, table);
    }

    /** Flink's connectors for files and for Kafka have no lookup, so its planner refuses one. */
    static StaticSource of(Feeds feeds, String input, DeclaredTable table) {
        return table.isKafka() || table.connector().equals("filesystem")
                ? new StaticSource(feeds, input, table)
                : new WithLookup(feeds, input, table);
    }

    StaticTable table() {
        noteTypedRows();
        return feeds.table(input, projection());
    }

    @Override
    DataStream<RowData> rows(ScanContext context) {
        return table().stream(feeds.lines());
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    /** A table that is whole holds no watermark back. */
    @Override
    public void applyWatermark(WatermarkStrategy<RowData> strategy) {}

    private static final class WithLookup extends StaticSource implements LookupTableSource {
        WithLookup(Feeds feeds, String input, DeclaredTable table) {
            super(feeds, input, table);
        }

        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            int[] key = Stream.of(context.getKeys()).mapToInt(path -> path[0]).toArray();
            return LookupFunctionProvider.of(new StaticTable.Lookup(table(), key));
        }
    }
}
