// From profile() to a load with no rejects. Start with: rowsh samples/data/sales.xlsx, then data.profile()
const db = connect(param('Connection', 'samples/demo.db'))
const target = db.table('dbo.Sales')
if (!target.exists()) {
  db.exec(`CREATE TABLE Sales (
    OrderID int NOT NULL PRIMARY KEY, Region varchar(10) NOT NULL, Customer nvarchar(50) NOT NULL,
    State char(2) NOT NULL, Units int, Amount numeric(9,2) NOT NULL, Shipped date)`)
}

const states = rows(Object.entries({
  California: 'CA', Florida: 'FL', Georgia: 'GA', Idaho: 'ID',
  Illinois: 'IL', Iowa: 'IA', Ohio: 'OH', Oregon: 'OR', Texas: 'TX',
}).map(([Name, Code]) => ({ Name, Code })))

const sales = excel(param('Workbook', 'samples/data/sales.xlsx'))
  .drop('Notes')
  .fillDown('Region')
  .clean({ nulls: ['n/a', 'N/A', 'TBD'] })
  .standardize('Customer', { 'ALAMO HARDWARE': 'Alamo Hardware', 'Cafe Ole': 'Café Olé' })
  .standardize('State', states.select('Name'))
  .standardize('Units', { twelve: '12' })
  .convert({ Units: 'DT_I4', Amount: { type: 'DT_NUMERIC,9,2', locale: 'en-US' }, Shipped: 'DT_DBDATE' })
  .lookup(states, { on: { State: 'Name' }, add: { State: 'Code' } })

// With no rejects file, one bad row would fail the whole load.
sales.into(target, { mode: 'upsert', key: 'OrderID' })

target.preview()
