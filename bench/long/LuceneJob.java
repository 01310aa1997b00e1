// packages: liblucene8-java
// jars: lucene-core-8*.jar lucene-analyzers-common-8*.jar lucene-queryparser-8*.jar

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Lucene indexes and replaces articles, merges segments, and after each batch answers queries of many kinds. */
public class LuceneJob {
    static final int ROUNDS = 32;
    static final long EXPECTED = -7499563892415326678L;

    static final int BATCH = 400, ARTICLES = 20_000;
    static final List<String> QUERIES = List.of(
            "%s", "%s %s %s", "+%s +%s", "%s -%s", "\"%s %s\"", "\"%s %s\"~4", "%s*", "%s~1", "title:%s^3 OR (%s AND %s)");
    static final Sort NEWEST_FIRST = new Sort(new SortField("day", SortField.Type.LONG, true));

    public static void main(String[] args) throws IOException, ParseException {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(5, 30_000);
        Random random = new Random(6);
        Analyzer analyzer = new EnglishAnalyzer();
        // Merging by counts, on this thread, makes the order of the documents the same in every run.
        IndexWriterConfig config = new IndexWriterConfig(analyzer)
                .setMergePolicy(new LogDocMergePolicy())
                .setMergeScheduler(new SerialMergeScheduler());
        QueryParser parser = new QueryParser("body", analyzer);
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
            for (int round = 0; round < job.rounds; round++) {
                for (int i = 0; i < BATCH; i++) {
                    String id = Integer.toString(random.nextInt(ARTICLES));
                    writer.updateDocument(new Term("id", id), article(id, prose, random));
                }
                try (DirectoryReader reader = DirectoryReader.open(writer)) {
                    IndexSearcher searcher = new IndexSearcher(reader);
                    for (int i = 0; i < 3 * QUERIES.size(); i++) {
                        String query = QUERIES.get(i % QUERIES.size()).formatted(prose.word(), prose.word(), prose.word());
                        search(job, searcher, parser.parse(query), random.nextInt(3000));
                    }
                }
            }
        }
        job.finish(EXPECTED);
    }

    static Document article(String id, Prose prose, Random random) {
        StringBuilder body = new StringBuilder();
        for (int n = 3 + random.nextInt(15); n > 0; n--) {
            body.append(prose.sentence()).append(' ');
        }
        int day = random.nextInt(3650);
        Document article = new Document();
        article.add(new StringField("id", id, Field.Store.YES));
        article.add(new TextField("title", prose.sentence(), Field.Store.YES));
        article.add(new TextField("body", body.toString(), Field.Store.NO));
        article.add(new IntPoint("day", day));
        article.add(new NumericDocValuesField("day", day));
        return article;
    }

    static void search(Job job, IndexSearcher searcher, Query query, int firstDay) throws IOException {
        job.add(searcher.count(query));
        for (ScoreDoc hit : searcher.search(query, 5).scoreDocs) {
            job.add(searcher.doc(hit.doc).get("title"));
        }
        Query days = IntPoint.newRangeQuery("day", firstDay, firstDay + 700);
        Query filtered = new BooleanQuery.Builder().add(query, Occur.MUST).add(days, Occur.FILTER).build();
        for (ScoreDoc hit : searcher.search(filtered, 10, NEWEST_FIRST).scoreDocs) {
            job.add(hit.doc);
        }
    }
}
