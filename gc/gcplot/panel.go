package gcplot

import (
	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"
)

type point struct{ x, y float64 }

type span struct{ from, to float64 }

// A curve is points as the library reads them.
type curve []point

func (c curve) Len() int                       { return len(c) }
func (c curve) GetValues(i int) (x, y float64) { return c[i].x, c[i].y }

// A panel is a chart in a box of the picture. Each thing drawn adds itself to the legend above.
type panel struct {
	chartdraw.Renderer
	box            chartdraw.Box
	x              axis
	xRange, yRange chartdraw.Range
	legendEnd      int
}

func textStyle(size float64, color string) chartdraw.Style {
	return chartdraw.Style{FontStyle: chartdraw.FontStyle{
		Font: chartdraw.GetDefaultFont(), FontSize: size, FontColor: drawing.ColorFromHex(color)}}
}

func (p *panel) drawAxes(title string, y axis) {
	p.xRange = &chartdraw.ContinuousRange{Min: p.x.from, Max: p.x.to, Domain: p.box.Width()}
	p.yRange = &chartdraw.ContinuousRange{Min: y.from, Max: y.to, Domain: p.box.Height()}
	for _, tick := range y.ticks {
		grid := chartdraw.GridLine{Value: tick.Value}
		grid.Render(p, p.box, p.yRange, false, chartdraw.Style{StrokeColor: drawing.ColorFromHex("e6e6e6"), StrokeWidth: 1})
	}
	style, none := textStyle(10, "555555"), chartdraw.Hidden()
	style.StrokeColor, style.StrokeWidth = drawing.ColorFromHex("888888"), 1
	chartdraw.XAxis{Name: p.x.name, GridMajorStyle: none, GridMinorStyle: none}.Render(p, p.box, p.xRange, style, p.x.ticks)
	chartdraw.YAxis{AxisType: chartdraw.YAxisSecondary, Zero: chartdraw.GridLine{Style: none}, GridMajorStyle: none, GridMinorStyle: none}.
		Render(p, p.box, p.yRange, style, y.ticks)
	chartdraw.Draw.Text(p, title, p.box.Left, p.box.Top-12, textStyle(11, "222222"))
	p.legendEnd = p.box.Left + 130
}

func (p *panel) addLegend(name, color string, halfHeight int) {
	middle, style := p.box.Top-17, textStyle(10, "555555")
	swatch := chartdraw.Box{Left: p.legendEnd, Right: p.legendEnd + 12, Top: middle - halfHeight, Bottom: middle + halfHeight}
	chartdraw.Draw.Box(p, swatch, chartdraw.Style{FillColor: drawing.ColorFromHex(color)})
	chartdraw.Draw.Text(p, name, swatch.Right+6, middle+5, style)
	p.legendEnd = swatch.Right + 26 + chartdraw.Draw.MeasureText(p, name, style).Width()
}

func (p *panel) draw(c curve, style chartdraw.Style) {
	chartdraw.Draw.LineSeries(p, p.box, p.xRange, p.yRange, style, c)
}

func (p *panel) area(name, color string, top []point) {
	c := drawing.ColorFromHex(color)
	p.draw(top, chartdraw.Style{FillColor: c, StrokeColor: c, StrokeWidth: 0.5})
	p.addLegend(name, color, 6)
}

func (p *panel) line(name, color string, points []point) {
	style := chartdraw.Style{StrokeColor: drawing.ColorFromHex(color), StrokeWidth: 1.3}
	if len(points) == 1 {
		style.DotColor, style.DotWidth = style.StrokeColor, 2
	}
	p.draw(points, style)
	p.addLegend(name, color, 1)
}

// bands shades the panel's whole height.
func (p *panel) bands(name, color string, spans []span) {
	for _, s := range spans {
		band := p.box
		band.Left, band.Right = p.box.Left+p.xRange.Translate(s.from), p.box.Left+p.xRange.Translate(s.to)+1
		chartdraw.Draw.Box(p, band, chartdraw.Style{FillColor: drawing.ColorFromHex(color).WithAlpha(90)})
	}
	p.addLegend(name, color, 6)
}

// dots draws the longest pause of each mark, with a pale line down to the shortest.
func (p *panel) dots(name, color string, marks []mark) {
	c, longest := drawing.ColorFromHex(color), make(curve, len(marks))
	for i, m := range marks {
		longest[i] = (point{m.x, m.longest})
		if m.shortest < m.longest {
			p.draw(curve{{m.x, m.shortest}, longest[i]}, chartdraw.Style{StrokeColor: c.WithAlpha(70), StrokeWidth: 2})
		}
	}
	p.draw(longest, chartdraw.Style{DotColor: c, DotWidth: 2})
	p.addLegend(name, color, 6)
}
