// An SSIS expression and a JavaScript function doing the same work, on a file without column names.
const db = connect(param('Connection', 'samples/demo.db'))
const target = db.table('dbo.Orders')
if (!target.exists()) {
  db.exec('CREATE TABLE Orders (ID int NOT NULL PRIMARY KEY, col2 nvarchar(20), State nvarchar(20), HexID varchar(8))')
}

const orders = csv(param('File', 'samples/data/orders.txt'), { header: false })
  .rename({ F1: 'ID', F2: 'col2', F3: 'State' })

const byExpression = orders.derive({ col2: '[ID] < 50 ? "NewData" : [col2]' })
const byScript = orders.script(row => { if (row.ID < 50) row.col2 = 'NewData' })
print('equal rows:', JSON.stringify(byExpression.toArray()) === JSON.stringify(byScript.toArray()))

const Integer = Java.type('java.lang.Integer')
byScript
  .script(row => {
    // Anchored, so that Texas, Texsa and Taxes match and Tennessee does not.
    if (/^t[ae]x[ase]{2}$/i.test(row.State)) row.State = 'TX'
    row.HexID = Integer.toHexString(row.ID)
  })
  .into(target, { mode: 'upsert', key: 'ID' })

target.preview()
