// Unicode to non-Unicode: a sheet without a header row, into a varchar and an nvarchar column.
const db = connect(param('Connection', 'samples/demo.db'))
const target = db.table('dbo.TwoThumbsUp')
if (!target.exists()) {
  db.exec('CREATE TABLE TwoThumbsUp (Title varchar(100) NOT NULL, Director nvarchar(100) NOT NULL)')
}

// Without a header the columns are F1 and F2, both DT_WSTR,255. A title that is too long, or has a
// character outside code page 1252, stops the load and names its cell.
excel(param('Workbook', 'samples/data/films.xlsx'), 'Sheet1$', { header: false })
  .derive({
    'Derived Column F1': '(DT_STR, 100, 1252)(F1)',
    'Derived Column F2': '(DT_WSTR, 100)(F2)',
  })
  .into(target, {
    map: { Title: 'Derived Column F1', Director: 'Derived Column F2' },
    extra: ['F1', 'F2'],
    mode: 'upsert',
    key: 'Title',
  })

target.preview()
