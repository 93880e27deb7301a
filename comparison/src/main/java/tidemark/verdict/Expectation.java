package tidemark.verdict;

import java.util.List;
import java.util.Map;
import tidemark.job.Settings;
import tidemark.result.Results;

/** What a user says that the results must be, beyond agreeing. */
public interface Expectation {
    Expectation NONE = new Expectation() {
        @Override
        public Map<Fact, List<String>> expected() {
            return Map.of();
        }

        @Override
        public Map<Fact, List<String>> observed(Settings settings, Results results) {
            return Map.of();
        }
    };

    Map<Fact, List<String>> expected();

    /** The same facts as a side has them, cut down to the fields that were expected. */
    Map<Fact, List<String>> observed(Settings settings, Results results);
}
