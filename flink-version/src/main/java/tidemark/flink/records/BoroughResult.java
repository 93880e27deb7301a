package tidemark.flink.records;

import java.math.BigDecimal;
import java.util.List;
import tidemark.result.BoroughRow;

/** What both trips jobs emit. */
public record BoroughResult(int step, String borough, long trips, BigDecimal revenue) implements Change {
    @Override
    public String key() {
        return borough;
    }

    @Override
    public List<String> cells() {
        return new BoroughRow(borough, trips, revenue).cells();
    }
}
