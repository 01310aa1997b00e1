// packages: libsaxonhe-java
// jars: Saxon-HE.jar

import java.io.StringReader;
import java.io.StringWriter;
import java.util.Random;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XQueryEvaluator;
import net.sf.saxon.s9api.XQueryExecutable;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XsltExecutable;

/** Saxon parses catalogues of books, turns each into HTML with catalogue.xsl, and reports on it with an XQuery. */
public class SaxonJob {
    static final int ROUNDS = 70;
    static final long EXPECTED = -6123498524561193853L;

    static final int BOOKS = 300, AUTHORS = 60;
    static final String QUERY = """
            <report>{
              for $book in //book
              let $author := //author[@id = $book/@by]
              where $book/@price > 10 and (some $p in $book//p satisfies contains($p, 'ra'))
              group by $name := string($author)
              order by sum($book/@price ! xs:decimal(.)) descending, $name
              return <author name="{$name}" books="{count($book)}" since="{min($book/@published ! xs:date(.))}">{
                string-join(sort(distinct-values($book//em)), ', ')
              }</author>
            }</report>""";

    public static void main(String[] args) throws SaxonApiException {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(9, 4000);
        Random random = new Random(10);
        Processor saxon = new Processor(false);
        XsltExecutable stylesheet = saxon.newXsltCompiler().compile(new StreamSource(new StringReader(Job.resource("catalogue.xsl"))));
        XQueryExecutable query = saxon.newXQueryCompiler().compile(QUERY);
        for (int round = 0; round < job.rounds; round++) {
            XdmNode catalogue = saxon.newDocumentBuilder().build(new StreamSource(new StringReader(catalogue(prose, random))));
            StringWriter out = new StringWriter();
            stylesheet.load30().transform(catalogue.asSource(), saxon.newSerializer(out));
            XQueryEvaluator report = query.load();
            report.setContextItem(catalogue);
            report.run(saxon.newSerializer(out));
            job.add(out.toString());
        }
        job.finish(EXPECTED);
    }

    static String catalogue(Prose prose, Random random) {
        StringBuilder xml = new StringBuilder("<catalogue>");
        for (int id = 0; id < AUTHORS; id++) {
            xml.append("<author id='a" + id + "'>" + prose.word() + " " + prose.word() + "</author>");
        }
        for (int id = 0; id < BOOKS; id++) {
            String published = (1950 + random.nextInt(70)) + "-0" + (1 + random.nextInt(9)) + "-" + (10 + random.nextInt(18));
            xml.append("<book id='b" + id + "' by='a" + random.nextInt(AUTHORS) + "' published='" + published + "'");
            xml.append(" price='" + random.nextInt(60) + ".95'><title>" + prose.sentence() + "</title>");
            for (int n = random.nextInt(4); n >= 0; n--) {
                xml.append("<p>" + prose.sentence() + " <em>" + prose.word() + "</em> &amp; " + prose.sentence());
                xml.append("<see book='b" + random.nextInt(BOOKS) + "'/></p>");
            }
            xml.append("</book>");
        }
        return xml.append("</catalogue>").toString();
    }
}
