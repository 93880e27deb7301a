package tidemark.flink.harness.sql;

import java.io.Serializable;
import java.util.function.ToLongFunction;
import org.apache.flink.table.catalog.WatermarkSpec;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedWatermarkGeneratorSupplier.DefaultWatermarkGenerator;

/** A row's event time, as a table's {@code WATERMARK} clause computes it in the source. */
record ClauseTime() implements Serializable {
    static ClauseTime of(WatermarkSpec clause) {
        return new ClauseTime();
    }

    ToLongFunction<RowData> in(DefaultWatermarkGenerator compiled) {
        return compiled::extractTimestamp;
    }
}
